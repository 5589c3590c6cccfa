// Buttons that copy a link or a token.
document.addEventListener("click", async ({ target }) => {
  if (target.matches("input.secret")) target.select();
  if (!target.dataset.copy) return;
  target.parentElement.querySelector("input.secret")?.select();
  // Browsers offer the clipboard only over HTTPS and on the machine itself.
  await navigator.clipboard?.writeText(target.dataset.copy);
  target.textContent = navigator.clipboard ? "Copied" : "Copy it by hand";
});
