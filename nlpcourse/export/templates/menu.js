// The lesson menu: a sidebar on a wide screen, and a panel behind a button on a narrow one.
(() => {
  const button = document.getElementById("menu-button");
  const menu = document.getElementById("lesson-menu");
  const isOpen = () => button.getAttribute("aria-expanded") === "true";

  function scrollToCurrentPage() {
    menu.scrollTop = menu.querySelector("[aria-current]").offsetTop - menu.clientHeight / 4;
  }

  function setOpen(open) {
    button.setAttribute("aria-expanded", open);
    menu.classList.toggle("is-open", open);
    document.querySelector("main").inert = open; // the panel covers it
    if (open) scrollToCurrentPage();
  }

  button.addEventListener("click", () => setOpen(!isOpen()));
  menu.addEventListener("click", event => event.target.closest("a") && setOpen(false));
  document.getElementById("search-dialog").addEventListener("focusin", () => setOpen(false));
  addEventListener("resize", () => button.offsetWidth || setOpen(false));
  addEventListener("keydown", event => {
    if (event.key !== "Escape" || !isOpen()) return;
    setOpen(false);
    button.focus();
  });
  scrollToCurrentPage();
})();
