/* The interface of each tag. */
#include <string.h>

#include "browser/dom/forms/control_api.h"
#include "browser/dom/handlers.h"
#include "browser/dom/interfaces.h"
#include "browser/dom/reflect.h"
#include "engine/bind/builtins.h"

typedef struct TagInterface {
    Interface interface;
    const char *tags; /* NULL if it is only inherited from */
    Reflected reflected;
    const char *module, *scripted; /* see scripted_members_define() */
    const Members *native;
} TagInterface;

static bool complete(JSContext *ctx, const Interface *interface, JSValueConst prototype) {
    const TagInterface *own = (const TagInterface *)interface;
    bool is_form = strcmp(interface->name, "HTMLFormElement") == 0;
    return reflected_define(ctx, prototype, &own->reflected) &&
           scripted_members_define(ctx, prototype, own->module, own->scripted) &&
           (!own->native || members_define(ctx, prototype, *own->native)) &&
           (!is_form ||
            !JS_IsException(builtin_call(ctx, own->module, "exposeNamedControls", 1, &prototype)));
}

// clang-format off
#define INHERITS(name, parent) {name "Element", (const Interface *)(parent), .complete = complete}
#define HTML(name) INHERITS("HTML" name, &html_element_interface)
#define SCRIPTED(file, names) .module = "browser/dom/" file, .scripted = names

#define URL_PARTS "origin protocol username password host hostname port pathname search hash"
#define VALIDATION " form labels willValidate validity validationMessage checkValidity() " \
                   "reportValidity() setCustomValidity()"
#define SELECTION " selectionStart selectionEnd selectionDirection setSelectionRange() " \
                  "setRangeText() select()"
#define LENGTHS "maxLength=-1 minLength=-1"
#define LOADING "loading=auto|lazy|eager"

static const TagInterface html_interfaces[] = {
    {HTML("Media"), NULL,
     {.flags = "autoplay controls loop defaultMuted", .urls = "src", .optional = "crossOrigin",
      .keywords = "preload=metadata|none|auto"},
     SCRIPTED("elements", "play() pause() load()")},
    {INHERITS("HTMLAudio", &html_interfaces[0]), "audio"},
    {INHERITS("HTMLVideo", &html_interfaces[0]), "video",
     {.flags = "playsInline", .urls = "poster", .integers = "width height"}},
    {HTML("Anchor"), "a",
     {"target download rel hreflang type name ping referrerPolicy", .urls = "href"},
     SCRIPTED("links", URL_PARTS " toString() relList text")},
    {HTML("Area"), "area", {"alt coords shape target download rel", .urls = "href"},
     SCRIPTED("links", URL_PARTS " toString() relList")},
    {HTML("Base"), "base", {"target", .urls = "href"}},
    {HTML("Body"), "body", SCRIPTED("elements", HANDLERS_OF_BODY)},
    {HTML("BR"), "br"},
    {HTML("Button"), "button",
     {"name value formTarget formMethod formEnctype", .flags = "disabled formNoValidate",
      .urls = "formAction", .keywords = "type=submit|reset|button"},
     SCRIPTED("forms/controls", VALIDATION)},
    {HTML("Canvas"), "canvas", {.integers = "width=300 height=150"},
     SCRIPTED("elements", "getContext()")},
    {HTML("Data"), "data", {"value"}},
    {HTML("DataList"), "datalist", SCRIPTED("forms/select", "options")},
    {HTML("Details"), "details", {"name", .flags = "open"}},
    {HTML("Dialog"), "dialog", {.flags = "open"},
     SCRIPTED("dialog", "returnValue show() showModal() close() requestClose()")},
    {HTML("Div"), "div"},
    {HTML("DList"), "dl"},
    {HTML("Embed"), "embed", {"type width height", .urls = "src"}},
    {HTML("FieldSet"), "fieldset", {"name", .flags = "disabled"},
     SCRIPTED("forms/controls", "type elements" VALIDATION)},
    {HTML("Form"), "form",
     {"name target acceptCharset rel", .flags = "noValidate", .urls = "action",
      .keywords = "method=get|post|dialog autocomplete=on|off "
                  "enctype=application/x-www-form-urlencoded|multipart/form-data|text/plain"},
     SCRIPTED("forms/form", "elements length requestSubmit() submit() reset() checkValidity() reportValidity()")},
    {HTML("FrameSet"), "frameset", SCRIPTED("elements", HANDLERS_OF_BODY)},
    {HTML("Head"), "head"},
    {HTML("Heading"), "h1 h2 h3 h4 h5 h6"},
    {HTML("HR"), "hr"},
    {HTML("Html"), "html"},
    {HTML("IFrame"), "iframe",
     {"name srcdoc allow width height referrerPolicy", .flags = "allowFullscreen", .urls = "src",
      .keywords = LOADING}},
    {HTML("Image"), "img",
     {"alt srcset sizes useMap name referrerPolicy", "crossOrigin", "isMap", "src", "width height",
      LOADING " decoding=auto|sync|async fetchPriority=auto|high|low"},
     SCRIPTED("elements", "complete")},
    {HTML("Input"), "input",
     {"name defaultValue placeholder accept alt autocomplete dirName min max step pattern "
      "formTarget formMethod formEnctype",
      .flags = "disabled defaultChecked multiple readOnly required formNoValidate",
      .urls = "src formAction", .integers = LENGTHS " size=20"},
     SCRIPTED("forms/controls",
              "valueAsNumber valueAsDate stepUp() stepDown() files list" SELECTION VALIDATION),
     &input_members},
    {HTML("Label"), "label", {"htmlFor"}, SCRIPTED("forms/controls", "control form")},
    {HTML("Legend"), "legend"},
    {HTML("LI"), "li", {"type", .integers = "value"}},
    {HTML("Link"), "link",
     {"rel as media type hreflang integrity referrerPolicy", "crossOrigin", "disabled", "href"},
     SCRIPTED("links", "relList sheet")},
    {HTML("Map"), "map", {"name"}},
    {HTML("Menu"), "menu"},
    {HTML("Meta"), "meta", {"name content httpEquiv media"}},
    {HTML("Meter"), "meter", SCRIPTED("forms/controls", "value min max labels")},
    {HTML("Mod"), "ins del", {"dateTime", .urls = "cite"}},
    {HTML("Object"), "object", {"type name width height", .urls = "data"}},
    {HTML("OList"), "ol", {"type", .flags = "reversed", .integers = "start=1"}},
    {HTML("OptGroup"), "optgroup", {"label", .flags = "disabled"}},
    {HTML("Option"), "option", {.flags = "disabled defaultSelected"},
     SCRIPTED("forms/select", "text label index form"), &option_members},
    {HTML("Output"), "output", {"name"}, SCRIPTED("forms/controls", "type value defaultValue" VALIDATION)},
    {HTML("Paragraph"), "p"},
    {HTML("Picture"), "picture"},
    {HTML("Pre"), "pre listing xmp"},
    {HTML("Progress"), "progress", SCRIPTED("forms/controls", "value max position labels")},
    {HTML("Quote"), "blockquote q", {.urls = "cite"}},
    {HTML("Script"), "script",
     {"type charset integrity referrerPolicy", "crossOrigin", "defer noModule", "src"},
     SCRIPTED("elements", "async text")},
    {HTML("Select"), "select",
     {"name autocomplete", .flags = "disabled multiple required", .integers = "size"},
     SCRIPTED("forms/select", "type options selectedOptions length item() add() remove()" VALIDATION),
     &select_members},
    {HTML("Slot"), "slot", {"name"}, SCRIPTED("elements", "assignedNodes() assignedElements()")},
    {HTML("Source"), "source", {"type srcset sizes media", .urls = "src"}},
    {HTML("Span"), "span"},
    {HTML("Style"), "style", {"media type"}, SCRIPTED("style/sheets", "sheet")},
    {HTML("Table"), "table",
     SCRIPTED("tables", "caption tHead tFoot rows tBodies createTBody() createTHead() "
"createTFoot() createCaption() deleteTHead() deleteTFoot() " "deleteCaption() insertRow() deleteRow()")},
    {HTML("TableCaption"), "caption"},
    {HTML("TableCell"), "td th", {"abbr headers scope", .integers = "colSpan=1 rowSpan=1"},
     SCRIPTED("tables", "cellIndex")},
    {HTML("TableCol"), "col colgroup", {.integers = "span=1"}},
    {HTML("TableRow"), "tr",
     SCRIPTED("tables", "cells rowIndex sectionRowIndex insertCell() deleteCell()")},
    {HTML("TableSection"), "thead tbody tfoot", SCRIPTED("tables", "rows insertRow() deleteRow()")},
    {HTML("Template"), "template", SCRIPTED("elements", "content")},
    {HTML("TextArea"), "textarea",
     {"name placeholder autocomplete dirName wrap", .flags = "disabled readOnly required",
      .integers = LENGTHS " rows=2 cols=20"},
     SCRIPTED("forms/controls", "type defaultValue textLength" SELECTION VALIDATION),
     &text_area_members},
    {HTML("Time"), "time", {"dateTime"}},
    {HTML("Title"), "title", SCRIPTED("elements", "text")},
    {HTML("Track"), "track", {"kind label srclang", .flags = "default", .urls = "src"}},
    {HTML("UList"), "ul"},
    {HTML("Unknown")},
};

#define SVG(name) INHERITS("SVG" name, &svg_element_interface)
#define GRAPHIC(name) INHERITS("SVG" name, &svg_interfaces[0])
#define SHAPE(name) INHERITS("SVG" name, &svg_interfaces[1])

static const TagInterface svg_interfaces[] = {
    {SVG("Graphics"), SCRIPTED("elements", "getBBox()")},
    {GRAPHIC("Geometry")},
    {GRAPHIC("A"), "a", SCRIPTED("elements", "href")},
    {SHAPE("Circle"), "circle"},
    {SVG("ClipPath"), "clipPath"},
    {GRAPHIC("Defs"), "defs"},
    {SVG("Desc"), "desc"},
    {SHAPE("Ellipse"), "ellipse"},
    {SVG("Filter"), "filter"},
    {GRAPHIC("ForeignObject"), "foreignObject"},
    {GRAPHIC("G"), "g"},
    {GRAPHIC("Image"), "image", SCRIPTED("elements", "href")},
    {SHAPE("Line"), "line"},
    {SVG("LinearGradient"), "linearGradient"},
    {SVG("Marker"), "marker"},
    {SVG("Mask"), "mask"},
    {SHAPE("Path"), "path"},
    {SVG("Pattern"), "pattern"},
    {SHAPE("Polygon"), "polygon"},
    {SHAPE("Polyline"), "polyline"},
    {SVG("RadialGradient"), "radialGradient"},
    {SHAPE("Rect"), "rect"},
    {SVG("Stop"), "stop"},
    {SVG("Style"), "style"},
    {GRAPHIC("SVG"), "svg"},
    {GRAPHIC("Symbol"), "symbol"},
    {GRAPHIC("Text"), "text"},
    {SVG("Title"), "title"},
    {GRAPHIC("TSpan"), "tspan"},
    {GRAPHIC("Use"), "use", SCRIPTED("elements", "href")},
};
// clang-format on

static const Interface *find(const TagInterface *table, size_t count, const char *name,
                             const Interface *fallback) {
    for (size_t i = 0; i < count; i++)
        if (table[i].tags && words_include(table[i].tags, name)) return &table[i].interface;
    return fallback;
}

const Interface *interface_for_element(Dom *dom, const char *name, GumboTag tag, Namespace space) {
    size_t count = countof(html_interfaces);
    if (space == NAMESPACE_SVG)
        return find(svg_interfaces, countof(svg_interfaces), name, &svg_element_interface);
    if (space == NAMESPACE_MATHML) return &mathml_element_interface;
    if (space == NAMESPACE_OTHER) return &element_interface;
    if (tag != GUMBO_TAG_UNKNOWN) {
        if (!dom->interfaces[tag])
            dom->interfaces[tag] = find(html_interfaces, count, name, &html_element_interface);
        return dom->interfaces[tag];
    }
    if (strchr(name, '-') || strcmp(name, "search") == 0) return &html_element_interface;
    return find(html_interfaces, count, name, &html_interfaces[count - 1].interface);
}

bool tag_interfaces_expose(JSContext *ctx, JSValueConst global) {
    const Interface *all[countof(html_interfaces) + countof(svg_interfaces) + 1] = {0};
    for (size_t i = 0; i < countof(html_interfaces); i++)
        all[i] = &html_interfaces[i].interface;
    for (size_t i = 0; i < countof(svg_interfaces); i++)
        all[countof(html_interfaces) + i] = &svg_interfaces[i].interface;
    return interfaces_expose(ctx, global, all);
}
