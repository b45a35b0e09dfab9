// A classic script for the page's head: a module would run after the first paint, with a flash.
try {
  const theme = JSON.parse(localStorage.getItem("cobblekey.theme") ?? "null");
  if (theme === "light" || theme === "dark") document.documentElement.dataset.theme = theme;
} catch {
  // With no storage, the theme follows the system.
}
