import "@fontsource-variable/inter/index.css";
import "@fontsource-variable/jetbrains-mono/index.css";
import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/ranking.css";

import { createPinia } from "pinia";
import { createRenderer, nodeOps, patchProp } from "vue";

import App from "./App.vue";
import { router } from "./router";

/** Vue replaces a text node to change it. Kept, it spares the browser a new box for each of hundreds of figures. */
function setElementText(element: Element, text: string): void {
  const { firstChild, lastChild } = element;
  if (text && firstChild instanceof Text && firstChild === lastChild) firstChild.data = text;
  else element.textContent = text;
}

const { createApp } = createRenderer({ ...nodeOps, patchProp, setElementText });
const app = createApp(App).use(createPinia()).use(router);
void router.isReady().then(() => app.mount(document.querySelector("#app") as Element));
