// Swipes and taps on an exported deck.

const MIN_SWIPE_DISTANCE = 40, MAX_TAP_DISTANCE = 10; // pixels
const MAX_TAP_MILLISECONDS = 500; // a longer press selects text
const BACK_TAP_FRACTION = 1 / 3; // of the viewport's width, from the left
const TAP_CONSUMER_SELECTOR = "a, button, summary, label, input, textarea, select, audio, video";

function isInHorizontalScroller(element) {
  if (!element) return false;
  const isScroller = element.scrollWidth > element.clientWidth + 1 && /auto|scroll/.test(getComputedStyle(element).overflowX);
  return isScroller || isInHorizontalScroller(element.parentElement);
}

function addTouchNavigation(deck) {
  let touchStart = null;
  addEventListener("touchstart", ({ touches, timeStamp }) => {
    // A second finger starts a pinch, and one finger then pans the enlarged slide.
    const isZooming = touches.length > 1 || visualViewport.scale > 1.05;
    touchStart = isZooming ? null : { x: touches[0].clientX, y: touches[0].clientY, timeStamp };
  }, { passive: true });

  addEventListener("touchend", event => {
    if (!touchStart) return;
    const { clientX, clientY } = event.changedTouches[0];
    const deltaX = clientX - touchStart.x, deltaY = clientY - touchStart.y;
    const isSwipe = Math.abs(deltaX) >= Math.max(MIN_SWIPE_DISTANCE, Math.abs(deltaY)) && !isInHorizontalScroller(event.target);
    const isTap = Math.hypot(deltaX, deltaY) <= MAX_TAP_DISTANCE
      && event.timeStamp - touchStart.timeStamp <= MAX_TAP_MILLISECONDS
      && !event.target.closest(TAP_CONSUMER_SELECTOR);
    touchStart = null;
    if (!isSwipe && !isTap) return;
    if (event.cancelable) event.preventDefault(); // the click would go to an element of the next slide
    if (isSwipe ? deltaX > 0 : clientX < innerWidth * BACK_TAP_FRACTION) deck.goBack();
    else deck.goForward();
  });
}
