// Zooms the board, shows the chosen player's chances, and steps through a game's frames.
document.addEventListener("DOMContentLoaded", () => {
  const byId = (id) => document.getElementById(id);
  const board = document.querySelector(".board");
  document.querySelector(".controls").hidden = false;

  // Scrolls the board alone, and only if the framed tile is out of view.
  const keepInView = () => {
    const framed = board.querySelector("g:not([hidden]) > g > .latest");
    if (!framed) return board.scrollTo((board.scrollWidth - board.clientWidth) / 2, (board.scrollHeight - board.clientHeight) / 2);
    const tile = framed.getBoundingClientRect(), view = board.getBoundingClientRect();
    if (tile.left >= view.left && tile.right <= view.right && tile.top >= view.top && tile.bottom <= view.bottom) return;
    board.scrollBy((tile.left + tile.right - view.left - view.right) / 2, (tile.top + tile.bottom - view.top - view.bottom) / 2);
  };
  byId("zoom").oninput = (event) => {
    const middle = [(board.scrollLeft + board.clientWidth / 2) / board.scrollWidth, (board.scrollTop + board.clientHeight / 2) / board.scrollHeight];
    board.style.setProperty("--zoom", event.target.value);
    board.scrollTo(middle[0] * board.scrollWidth - board.clientWidth / 2, middle[1] * board.scrollHeight - board.clientHeight / 2);
  };
  keepInView();

  for (const choice of document.getElementsByName("seat")) {
    choice.onchange = () => {
      for (const mark of board.querySelectorAll("[data-seat]")) mark.toggleAttribute("hidden", mark.dataset.seat !== choice.value);
      byId("shown-seat").textContent = choice.parentNode.textContent;
    };
  }

  const slider = byId("turn");
  if (!slider) return;
  const last = Number(slider.max);
  const stays = [...document.querySelectorAll("[data-first]")];
  const show = (frame) => {
    slider.value = frame;  // Which also brings it into range.
    frame = slider.valueAsNumber;
    for (const stay of stays) stay.toggleAttribute("hidden", frame < stay.dataset.first || frame > stay.dataset.last);
    for (const end of ["x1", "x2"]) byId("now").setAttribute(end, `${last ? (100 * frame) / last : 50}%`);
    keepInView();
  };

  let timer = null;
  const pause = () => {
    clearInterval(timer);
    timer = null;
    byId("play").textContent = "Play";
  };
  const go = (frame) => {
    pause();
    show(frame);
  };
  byId("play").onclick = () => {
    if (timer) return pause();
    if (slider.valueAsNumber === last) show(0);
    byId("play").textContent = "Pause";
    timer = setInterval(() => (slider.valueAsNumber < last ? show(slider.valueAsNumber + 1) : pause()), 500);
  };
  byId("back").onclick = () => go(slider.valueAsNumber - 1);
  byId("forward").onclick = () => go(slider.valueAsNumber + 1);
  slider.oninput = () => go(slider.valueAsNumber);
  document.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step || event.target instanceof HTMLInputElement || event.altKey || event.metaKey) return;
    event.preventDefault();
    go(slider.valueAsNumber + step);
  });
  show(last);
});
