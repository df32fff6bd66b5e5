// The controls that exercises and practice problems share.

const CODE_SPAN = /(``+) (.*?) \1|`([^`]+)`/g; // as in ui/prose.py

function createElement(tagName, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tagName), properties);
  element.append(...children);
  return element;
}

function createButton(label, onclick) {
  return createElement("button", { type: "button", onclick }, label);
}

/** Return the container of a result, which a screen reader announces. */
function createFeedback() {
  const feedback = createElement("div", { className: "answer-feedback" });
  feedback.setAttribute("role", "status");
  return feedback;
}

/** Return the notice of a result. Its message can quote the answer, so it is inserted as text. */
function renderResult({ outcome, message }) {
  const notice = createElement("div", { innerHTML: NOTICES[outcome] }).firstElementChild;
  notice.dataset.outcome = outcome;
  let offset = 0;
  for (const match of message.matchAll(CODE_SPAN)) {
    const code = createElement("code", {}, match[2] ?? match[3]);
    notice.append(message.slice(offset, match.index), code);
    offset = match.index + match[0].length;
  }
  notice.append(message.slice(offset));
  return notice;
}

/** Return `{element, setAnswer}` for a text box that passes its answer to `submitAnswer`. */
function createTextControl(label, submitAnswer) {
  const input = createElement("input", {
    type: "text",
    placeholder: LABELS.answer,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
  });
  input.setAttribute("autocorrect", "off");
  input.setAttribute("aria-label", label);
  // A form ignores the Enter key that commits an input method's composition.
  const onsubmit = (event) => {
    event.preventDefault();
    submitAnswer(input.value);
  };
  const button = createElement("button", { type: "submit" }, LABELS.check);
  const element = createElement("form", { className: "answer-row", onsubmit }, input, button);
  return { element, setAnswer: (answer) => (input.value = answer) };
}

/**
 * Return `{element, setAnswer}` for a button per letter, which passes it to `submitAnswer`.
 * `optionElements` is empty, or has an element per letter, whose content moves into the button.
 */
function createOptionControl(label, letters, optionElements, submitAnswer) {
  const buttons = letters.map((letter, index) => {
    const content = createElement("span", {}, ...(optionElements[index]?.childNodes ?? [letter]));
    optionElements[index]?.remove();
    return createButton(content, () => {
      setAnswer(letter);
      submitAnswer(letter);
    });
  });
  const setAnswer = (answer) => {
    for (const [index, button] of buttons.entries()) {
      button.setAttribute("aria-pressed", letters[index] === answer);
    }
  };
  setAnswer("");
  const className = optionElements.length ? "answer-options" : "answer-row";
  const element = createElement("div", { className }, ...buttons);
  element.setAttribute("role", "group");
  element.setAttribute("aria-label", label);
  return { element, setAnswer };
}
