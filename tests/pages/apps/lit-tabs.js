import { LitElement, css, html, nothing, svg } from 'lit';
import { classMap } from 'lit/directives/class-map.js';
import { live } from 'lit/directives/live.js';
import { createRef, ref } from 'lit/directives/ref.js';
import { repeat } from 'lit/directives/repeat.js';
import { styleMap } from 'lit/directives/style-map.js';
import { until } from 'lit/directives/until.js';

const markup = (root) => root.innerHTML.replace(/<!--.*?-->|\s{2,}/g, '');

class TabPanel extends LitElement {
  static properties = { active: { type: Boolean, reflect: true }, label: {} };
  static styles = css`
    :host { display: none; }
    :host([active]) { display: block; }
  `;
  connectedCallback() {
    super.connectedCallback();
    console.log(`connected ${this.label}`);
  }
  updated() {
    console.log(`${this.label} is ${getComputedStyle(this).display}`);
  }
  render() {
    return html`<slot>empty</slot>`;
  }
}

class TabList extends LitElement {
  static properties = { panels: { state: true }, chosen: { state: true } };
  constructor() {
    super();
    Object.assign(this, { panels: [], chosen: 0 });
  }
  collect({ target }) {
    this.panels = target.assignedElements();
    console.log(`slotchange "${target.name}": ${this.panels.map((panel) => panel.label)}`);
  }
  updated() {
    this.panels.forEach((panel, index) => (panel.active = index === this.chosen));
    console.log(markup(this.renderRoot));
  }
  render() {
    const tab = (panel, index) =>
      html`<button class=${classMap({ on: index === this.chosen })} @keydown=${() => (this.chosen = index)}>${panel.label}</button>`;
    return html`<slot name="title"></slot>${repeat(this.panels, (panel) => panel, tab)}<slot @slotchange=${this.collect}></slot>`;
  }
}

class NameForm extends LitElement {
  static properties = { saved: { state: true } };
  static shadowRootOptions = { mode: 'closed', delegatesFocus: true };
  dialog = createRef();
  submit(event) {
    event.preventDefault();
    const name = new FormData(event.target).get('name');
    this.saved = Promise.resolve(name);
    this.dispatchEvent(new CustomEvent('saved', { detail: name, bubbles: true, composed: true }));
    this.dialog.value.showModal();
  }
  closed() {
    console.log(`closed with "${this.dialog.value.returnValue}", focus on ${this.renderRoot.activeElement.localName}`);
    console.log(markup(this.renderRoot));
  }
  render() {
    return html`
      <form @submit=${this.submit}><input name="name" .value=${live('')} ?required=${true}></form>
      <dialog ${ref(this.dialog)} @close=${this.closed}><form method="dialog"><button value="fine">ok</button></form></dialog>
      <svg style=${styleMap({ width: '10px', '--tone': 'red' })}>${this.saved ? svg`<circle r="1" />` : nothing}</svg>
      ${until(this.saved, 'unsaved')}`;
  }
}

customElements.define('tab-panel', TabPanel);
customElements.define('tab-list', TabList);
customElements.define('name-form', NameForm);
document.addEventListener('saved', ({ detail, target }) => console.log(`${target.localName} saved ${detail}`));
document.addEventListener('focusin', (event) => console.log(`focus in ${event.target.localName}, ${event.composedPath()[0].localName}`));
