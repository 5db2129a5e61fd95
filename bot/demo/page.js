// Added to simcord's page, which loses its place at the bottom whenever a picture loads late.
{
  const timeline = document.getElementById("channel-timeline");
  const jump = document.getElementById("new-messages");
  const atBottom = () => timeline.scrollHeight - timeline.scrollTop - timeline.clientHeight < 30;
  let following = true;
  let touchedAt = 0;

  for (const name of ["wheel", "touchmove", "keydown"]) {
    timeline.addEventListener(name, () => (touchedAt = Date.now()), { passive: true });
  }
  // A press on the timeline itself, and not on a message, is on its scroll bar.
  timeline.addEventListener("pointerdown", (event) => {
    if (event.target === timeline) touchedAt = Date.now();
  });
  timeline.addEventListener("scroll", () => {
    if (Date.now() - touchedAt < 400) [following, touchedAt] = [atBottom(), Date.now()];
  });
  jump.addEventListener("click", () => (following = true));
  document.addEventListener("submit", () => (following = true), true);

  setInterval(() => {
    if (following && Date.now() - touchedAt >= 400) timeline.scrollTop = timeline.scrollHeight;
  }, 100);

  // The page holds 50 messages, and has to be asked for any later ones.
  setInterval(() => {
    if (following && !document.getElementById("history-newer").hidden) jump.click();
  }, 500);

  // Discord names a server's channel in a DM too. The demo has only the one.
  new MutationObserver(() => {
    const texts = document.createTreeWalker(timeline, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) {
      if (text.data.includes("<#")) text.data = text.data.replace(/<#\d+>/g, "#game-night");
    }
  }).observe(timeline, { childList: true, subtree: true });
}
