import { answer } from './worker-answer.mjs';
try { importScripts('empty.js'); } catch (error) { postMessage(error.name); }
postMessage('static ' + answer);
postMessage('dynamic ' + (await import('./worker-answer.mjs')).answer);
