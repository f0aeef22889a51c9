// The server acts once on a form however often it is sent. But logging in, or changing a password, also changes the
// session's cookie, and a second click would make the browser drop the answer that carries it.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("form[method=post] button:not([type=button])")) event.preventDefault();
});
