// The search dialog. The library and the documents are loaded when it first opens.
(() => {
  const INDEX_SCRIPT_NAMES = ["minisearch.js", "search-index.js", "search-data.js"];
  const MAX_RESULT_COUNT = 50;
  const scriptUrl = document.currentScript.src;
  const dialog = document.getElementById("search-dialog");
  const input = dialog.querySelector("input");
  const statusLabel = dialog.querySelector("[role=status]");
  const resultList = dialog.querySelector("ol");
  const scriptPromises = new Map();
  let searchIndex;

  // Loads the script `name` once. After a failure, the next call retries.
  function loadScript(name) {
    if (!scriptPromises.has(name)) {
      scriptPromises.set(name, new Promise((resolve, reject) => {
        const script = Object.assign(document.createElement("script"), { src: new URL(name, scriptUrl), onload: resolve });
        script.onerror = () => {
          scriptPromises.delete(name);
          reject(new Error(`Cannot load src=${script.src}`));
        };
        document.head.append(script);
      }));
    }
    return scriptPromises.get(name);
  }

  // Returns an element that holds `text` as text nodes, with each of `terms` in a <mark>.
  function renderHighlightedText(tagName, text, terms) {
    const element = document.createElement(tagName);
    let offset = 0;
    for (const { start, end } of SearchIndex.findMatches(text, terms)) {
      if (start > offset || !offset) element.append(text.slice(offset, start), document.createElement("mark"));
      element.lastChild.append(text.slice(Math.max(start, offset), end)); // Chinese bigrams overlap
      offset = Math.max(offset, end);
    }
    element.append(text.slice(offset));
    return element;
  }

  function renderResult(result) {
    const link = Object.assign(document.createElement("a"), { href: result.url });
    link.append(
      renderHighlightedText("small", result.pageTitle, []),
      renderHighlightedText("strong", result.heading, result.terms),
      renderHighlightedText("span", SearchIndex.selectExcerpt(result), result.terms),
    );
    const item = document.createElement("li");
    item.append(link);
    return item;
  }

  function setStatus(state, count) {
    statusLabel.dataset.state = state;
    statusLabel.textContent = dialog.dataset[`${state}Message`]?.replace("{count}", count) ?? "";
  }

  async function updateResults() {
    if (!searchIndex) {
      setStatus("loading");
      try {
        await Promise.all(INDEX_SCRIPT_NAMES.map(loadScript));
      } catch {
        return setStatus("error");
      }
      searchIndex ??= new SearchIndex(SEARCH_DATA);
    }
    const { results, isApproximate } = searchIndex.search(input.value);
    resultList.replaceChildren(...results.slice(0, MAX_RESULT_COUNT).map(renderResult));
    resultList.scrollTop = 0;
    if (!input.value.trim()) setStatus("idle");
    else if (!results.length) setStatus("empty");
    else setStatus(isApproximate ? "approximate" : "count", resultList.children.length);
  }

  function openDialog() {
    dialog.showModal();
    input.select();
    updateResults();
  }

  document.getElementById("search-button").addEventListener("click", openDialog);
  addEventListener("keydown", event => {
    const isTyping = event.target.closest?.("input, textarea, select, [contenteditable]");
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.altKey || isTyping) return;
    event.preventDefault();
    if (dialog.open) input.focus();
    else openDialog();
  });
  // The uncommitted pinyin of an input method is not a query. Android keyboards compose English
  // words too, so results still follow a composition that matches exactly.
  input.addEventListener("input", event => {
    if (!event.isComposing || (searchIndex && isExactQuery(input.value))) updateResults();
  });
  input.addEventListener("compositionend", updateResults);

  function isExactQuery(query) {
    const { results, isApproximate } = searchIndex.search(query);
    return results.length > 0 && !isApproximate;
  }

  dialog.querySelector("form").addEventListener("submit", async event => {
    event.preventDefault();
    await updateResults();
    // On a touch screen, the search key dismisses the keyboard, which covers the results.
    if (matchMedia("(pointer: coarse)").matches) resultList.querySelector("a")?.focus();
    else resultList.querySelector("a")?.click();
  });
  dialog.addEventListener("click", event => {
    const isBackdrop = event.target === dialog;
    if (isBackdrop || event.target.closest("a, button")) dialog.close();
  });
  dialog.addEventListener("keydown", event => {
    if (event.isComposing) return;
    if (event.key === "Escape") {
      event.preventDefault(); // a search input would only clear its text
      dialog.close();
    } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      const targets = [input, ...resultList.querySelectorAll("a")];
      targets[targets.indexOf(document.activeElement) + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
    }
  });
})();
