// The site's counterpart of practice/widget.py. Its problems come from export/practice_bank.py.

const problemsByVariant = new Map();

/** Store `problems`. Each script of the bank calls this with its own file stem as `variant`. */
function registerProblems(variant, problems) {
  problemsByVariant.set(variant, problems);
}

/** Return the problems of `variant`, or undefined if its script in `directory` does not load. */
async function loadProblems(directory, variant) {
  if (!problemsByVariant.has(variant)) {
    const script = createElement("script", { src: `${directory}/${variant}.js` });
    await new Promise((resolve) => {
      script.onload = script.onerror = resolve;
      document.head.append(script);
    });
    script.remove();
  }
  return problemsByVariant.get(variant);
}

function shuffle(items) {
  return items
    .map((item) => ({ item, sortKey: Math.random() }))
    .sort((first, second) => first.sortKey - second.sortKey)
    .map(({ item }) => item);
}

/** Return a copy of `items` in which those that satisfy `predicate` come last. */
function moveToEnd(items, predicate) {
  return [...items.filter((item) => !predicate(item)), ...items.filter(predicate)];
}

class PracticeWidget {
  pendingKinds = [];
  latestRequestId = 0;

  /** Fill `container` from its `data-practice`. `stateKey` is its key in `progress`. */
  constructor(container, progress, stateKey) {
    const { bankDirectory, menus, kinds, firstProblem } = JSON.parse(container.dataset.practice);
    Object.assign(this, { bankDirectory, kinds, progress, stateKey });
    this.menus = {};
    this.statement = createElement("div", { className: "practice-statement", tabIndex: -1 });
    this.answerArea = createElement("div");
    this.feedback = createFeedback();
    this.scores = createElement("div", { className: "practice-scores" });
    const labelledMenus = Object.entries(menus).map(([name, menu]) => this.createMenu(name, menu));
    const buttons = [
      createButton(LABELS.hint, () => (this.feedback.innerHTML = this.problem.hint)),
      createButton(LABELS.solution, () => this.showSolution()),
      createButton(LABELS.next, () => this.handleNextButton()),
    ];
    container.replaceChildren(
      createElement("div", { className: "practice-menus" }, ...labelledMenus),
      this.statement,
      this.answerArea,
      createElement("div", { className: "answer-row" }, ...buttons),
      this.feedback,
      this.scores,
      createProgressFooter(progress),
    );
    progress.addEventListener("change", () => this.renderScores());
    progress.addEventListener("clear", () => {
      this.control.setAnswer("");
      this.feedback.replaceChildren();
    });
    this.renderScores();
    this.renderProblem(firstProblem);
    this.restoreState();
  }

  createMenu(name, { label, options, selectedIndex }) {
    const menu = createElement("select", { name }, ...options.map((pair) => new Option(...pair)));
    menu.selectedIndex = selectedIndex;
    menu.onchange = () => this.handleMenuChange(name);
    this.menus[name] = menu;
    return createElement("label", {}, createElement("span", {}, label), menu);
  }

  saveState() {
    const menuValues = Object.entries(this.menus).map(([name, menu]) => [name, menu.value]);
    const { kind, seed } = this.problem;
    this.progress.set(this.stateKey, { ...Object.fromEntries(menuValues), kind, seed });
  }

  restoreState() {
    const state = this.progress.entries[this.stateKey];
    if (!Object.hasOwn(this.kinds, state?.kind)) return;
    for (const [name, menu] of Object.entries(this.menus)) {
      if ([...menu.options].some(({ value }) => value === state[name])) menu.value = state[name];
    }
    this.showProblem(state.kind, state.seed);
  }

  handleMenuChange(name) {
    if (name === "topic" || name === "question_type") {
      this.pendingKinds = [];
      this.showNextProblem();
    } else if (name === this.kinds[this.problem.kind].convention) {
      this.showProblem(this.problem.kind, this.problem.seed);
    } else {
      this.saveState();
    }
  }

  async handleNextButton() {
    if (!(await this.showNextProblem())) return;
    // On a touch screen, focus in the text box would cover the problem with the keyboard.
    const input = matchMedia("(pointer: fine)").matches && this.answerArea.querySelector("input");
    (input || this.statement).focus({ preventScroll: true });
    this.statement.scrollIntoView({ block: "nearest" });
  }

  showNextProblem() {
    if (!this.pendingKinds.length) this.pendingKinds = this.shuffleKinds();
    return this.showProblem(this.pendingKinds.shift());
  }

  /** Return every calculation of the topic once, and half as many concept questions. */
  shuffleKinds() {
    const topicKinds = shuffle(this.menus.topic.value.split(" "));
    const questionType = this.menus.question_type.value;
    const calculations = topicKinds.filter((kind) => !this.kinds[kind].isConcept);
    const concepts = moveToEnd(
      topicKinds.filter((kind) => this.kinds[kind].isConcept),
      (kind) => this.isAttempted({ kind }),
    );
    let kinds = calculations;
    if (!calculations.length || (concepts.length && questionType === "concepts")) {
      kinds = concepts;
    } else if (questionType === "both") {
      const conceptCount = Math.floor(calculations.length / 2) + 1;
      kinds = shuffle([...calculations, ...concepts.slice(0, conceptCount)]);
    }
    return moveToEnd(kinds, (kind) => kind === this.problem.kind);
  }

  /** Show the problem with `seed` if the bank has it, else a new one. Return whether it loaded. */
  async showProblem(kind, seed) {
    const requestId = ++this.latestRequestId;
    const { convention } = this.kinds[kind];
    const variant = convention ? `${kind}.${this.menus[convention].value}` : kind;
    this.statement.setAttribute("aria-busy", true);
    const problems = await loadProblems(this.bankDirectory, variant);
    if (requestId !== this.latestRequestId) return false;
    this.statement.removeAttribute("aria-busy");
    if (!problems) {
      this.feedback.innerHTML = NOTICES.loadError;
      return false;
    }
    const candidates = moveToEnd(
      moveToEnd(shuffle(problems), (problem) => this.isAttempted(problem)),
      (problem) => problem.kind === this.problem.kind && problem.seed === this.problem.seed,
    );
    this.renderProblem(problems.find((problem) => problem.seed === seed) ?? candidates[0]);
    this.saveState();
    return true;
  }

  renderProblem(problem) {
    this.problem = problem;
    this.statement.innerHTML = problem.statement;
    const checkAnswer = (answer) => this.checkAnswer(answer);
    if (problem.key.answer_type === "letter") {
      // `Problem.statement` ends with a block for each option.
      const letters = problem.key.names;
      const options = [...this.statement.firstElementChild.children].slice(-letters.length);
      this.control = createOptionControl(LABELS.answer, letters, options, checkAnswer);
    } else {
      this.control = createTextControl(LABELS.answer, checkAnswer);
    }
    this.answerArea.replaceChildren(this.control.element);
    this.feedback.replaceChildren();
  }

  checkAnswer(answer) {
    const result = gradeAnswer(this.problem, answer);
    if (["correct", "incorrect"].includes(result.outcome)) {
      this.recordAttempt(result.outcome === "correct");
    }
    this.feedback.replaceChildren(renderResult(result));
    this.feedback.scrollIntoView({ block: "nearest" });
  }

  showSolution() {
    this.recordAttempt(false);
    this.feedback.innerHTML = this.problem.solution;
  }

  /** Other conventions, or another order of a concept's options, are not a new problem. */
  getAttemptKey({ kind, seed }) {
    return this.kinds[kind].isConcept ? `attempt/${kind}` : `attempt/${kind}/${seed}`;
  }

  isAttempted(problem) {
    return this.getAttemptKey(problem) in this.progress.entries;
  }

  recordAttempt(isCorrect) {
    if (this.isAttempted(this.problem)) return;
    this.progress.set(this.getAttemptKey(this.problem), isCorrect);
  }

  renderScores() {
    const scores = {};
    for (const [key, isCorrect] of Object.entries(this.progress.entries)) {
      const [prefix, kind] = key.split("/");
      const lesson = prefix === "attempt" && this.kinds[kind]?.lesson;
      if (!lesson) continue;
      scores[lesson] ??= { lesson, correct_count: 0, attempt_count: 0 };
      scores[lesson].correct_count += isCorrect ? 1 : 0;
      scores[lesson].attempt_count += 1;
    }
    const getAccuracy = (score) => score.correct_count / score.attempt_count;
    const badges = Object.values(scores)
      .sort((first, second) => getAccuracy(first) - getAccuracy(second))
      .map((score) => {
        const className = getAccuracy(score) === 1 ? "all-correct" : "";
        return createElement("span", { className }, formatMessage(LABELS.score, score));
      });
    this.scores.replaceChildren(badges.length ? `${LABELS.scoreHeading} ` : "", ...badges);
  }
}
