/** Replaces all that is in `parent`. Chrome has `replaceChildren` only from version 86. */
export function setChildren(parent, children) {
  parent.textContent = "";
  parent.append(...children);
}
