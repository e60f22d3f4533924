// Not a module, so that it runs before the first paint: a white flash is unkind in a dim room.
{
  const light = matchMedia("(prefers-color-scheme: light)");
  const apply = () => {
    let chosen = "auto";
    try {
      chosen = JSON.parse(localStorage.theme);
    } catch {
      // Nothing is chosen, or this browser keeps nothing.
    }
    document.documentElement.classList.toggle("light", chosen === "auto" ? light.matches : chosen === "light");
  };
  light.addEventListener("change", apply);
  addEventListener("theme", apply);
  apply();
}
