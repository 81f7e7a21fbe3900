// Everything is built as nodes and never parsed from a string, so people's text can only ever be text.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.flat(2).filter((child) => child || child === 0));
  return node;
}

/** html("p.note.quiet", {title, click}, children): functions are listeners, and empty children are dropped. */
export function html(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = fill(document.createElement(tag), attributes, children);
  node.classList.add(...classes);
  return node;
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** An element that holds one piece of text, or nothing at all when there is no text. */
export function say(selector, text) {
  return text === "" || text == null ? null : html(selector, {}, String(text));
}

const drawnFrom = new WeakMap();

/** Redraw a region only if its data changed, which leaves scrolling, focus and a finger on a button alone. */
export function redraw(id, data, draw) {
  const region = document.getElementById(id);
  const signature = JSON.stringify(data);
  if (drawnFrom.get(region) === signature) return;
  drawnFrom.set(region, signature);
  region.replaceChildren();
  fill(region, {}, [draw(data)]);
}
