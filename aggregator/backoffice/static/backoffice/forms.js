// The server acts once on a form however often it is sent. But logging in, or changing a password, also changes the
// session's cookie, and a second click would make the browser drop the answer that carries it.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("form[method=post] button:not([type=button])")) event.preventDefault();
});

// A party's form has the settings of every dialect, and shows those of the chosen one.
function showSettingsOfDialect() {
  for (const field of document.querySelectorAll("[data-dialects]")) {
    field.hidden = !field.dataset.dialects.split(" ").includes(field.closest("form").elements.dialect.value);
    for (const control of field.querySelectorAll("[name]")) control.disabled = field.hidden;
  }
}
document.addEventListener("change", (event) => event.target.name === "dialect" && showSettingsOfDialect());
window.addEventListener("pageshow", showSettingsOfDialect); // Going back may restore another choice.
