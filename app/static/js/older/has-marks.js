// In a browser with no :has(), marks the elements that it would match. app/web/bundles/older_styles.py names the marks.
if (!CSS.supports("selector(:has(*))")) {
  /** @type {(element: Element, content: string) => boolean} */
  const has = (element, content) => {
    try {
      if (content.startsWith("+")) return Boolean(element.nextElementSibling?.matches(content.slice(1)));
      return Boolean(element.querySelector(`:scope ${content}`));
    } catch {
      // Nor does it know :focus-visible.
      return false;
    }
  };

  const begin = () => {
    const styles = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText));
    const marks = new Set([...styles.join().matchAll(/data-has~="(.+?)"/g)].map((found) => found[1]));
    const update = () => {
      const wanted = new Map([...document.querySelectorAll("[data-has]")].map((element) => [element, ""]));
      for (const mark of marks) {
        const [subject, content] = mark.split(",").map(decodeURIComponent);
        for (const element of document.querySelectorAll(subject)) {
          if (has(element, content)) wanted.set(element, `${wanted.get(element) ?? ""} ${mark}`);
        }
      }
      for (const [element, value] of wanted) {
        if (element.getAttribute("data-has") !== value) element.setAttribute("data-has", value);
      }
      changes.takeRecords();
    };
    const changes = new MutationObserver(update);
    // Not every attribute, since a map that is dragged changes its own at each frame.
    const named = [...decodeURIComponent([...marks].join()).matchAll(/\[([\w-]+)/g)].map((found) => found[1]);
    changes.observe(document.body, {
      subtree: true,
      childList: true,
      attributeFilter: ["class", "data-has", ...named],
    });
    // Later, so that the page's own scripts have ticked what they will.
    for (const kind of ["change", "click", "reset", "focusin", "focusout", "pageshow"]) {
      addEventListener(kind, () => setTimeout(update), true);
    }
    update();
    document.documentElement.toggleAttribute("data-marked", true);
  };
  // Style sheets have arrived by then: a page's modules wait for them.
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", begin);
  else begin();
}
