// Added to simcord's page, which loses its place at the bottom whenever a picture loads late.
{
  const timeline = document.getElementById("channel-timeline");
  const jump = document.getElementById("new-messages");
  const later = document.getElementById("history-newer");
  const atBottom = () => timeline.scrollHeight - timeline.scrollTop - timeline.clientHeight < 30;
  let following = true;
  let touchedAt = 0;

  const letGo = () => ([following, touchedAt] = [false, Date.now()]);
  for (const name of ["wheel", "touchmove"]) {
    timeline.addEventListener(name, letGo, { passive: true });
  }
  timeline.addEventListener("keydown", (event) => /Up$|Home/.test(event.key) && letGo());
  // A press on the timeline itself, and not on a message, is on its scroll bar.
  timeline.addEventListener("pointerdown", (event) => event.target === timeline && letGo());
  document.getElementById("history-older").addEventListener("click", () => {
    letGo();
    timeline.scrollTop = 0;
  });
  jump.addEventListener("click", () => (following = true));
  document.addEventListener("submit", () => (following = true), true);

  setInterval(() => {
    if (Date.now() - touchedAt > 1000 && atBottom() && later.hidden) following = true;
    if (following) timeline.scrollTop = timeline.scrollHeight;
  }, 100);

  // The page holds 50 messages, and has to be asked for any later ones.
  setInterval(() => {
    if (following && !later.hidden) jump.click();
  }, 500);

  // Discord names a server's channel in a DM too. The demo has only the one.
  new MutationObserver(() => {
    const texts = document.createTreeWalker(timeline, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) {
      if (text.data.includes("<#")) text.data = text.data.replace(/<#\d+>/g, "#game-night");
    }
  }).observe(timeline, { childList: true, subtree: true });
}
