const SAY_COPIED_MS = 1500;

/** The clipboard's API exists only on https and on loopback, and a server behind an air gap is often on neither. */
async function copy(text: Element): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text.textContent);
    return true;
  } catch {
    getSelection()?.selectAllChildren(text);
    return document.execCommand('copy');
  }
}

// Without script the buttons stay hidden.
document.documentElement.classList.add('can-copy');
document.addEventListener('click', async ({ target }) => {
  const button = (target as Element).closest('.copyable > button');
  if (!button?.previousElementSibling) return;
  button.textContent = (await copy(button.previousElementSibling)) ? 'Copied' : 'Selected';
  setTimeout(() => button.replaceChildren('Copy'), SAY_COPIED_MS);
});
