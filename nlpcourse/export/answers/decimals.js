// Decimal rounding and formatting that agree with Python's, digit for digit.

/** Round |value| half to even. Return its `digitCount` digits, and the exponent of the first. */
function getSignificantDigits(value, digitCount) {
  // toExponential rounds a tie up, so a tie is detected in the exact expansion.
  const split = (fractionDigitCount) =>
    Math.abs(value).toExponential(fractionDigitCount).replace(".", "").split("e");
  const exact = split(100);
  const roundsDown = /^[02468]50*$/.test(exact[0].slice(digitCount - 1));
  const [digits, exponent] = roundsDown ? exact : split(digitCount - 1);
  return { digits: digits.slice(0, digitCount), exponent: Number(exponent) };
}

/** Round `value` half up to `digitCount` digits, as `round_to_digits` in grading/ranges.py does. */
function roundToDigits(value, digitCount) {
  const { digits, exponent } = getSignificantDigits(value, 13);
  const mantissa = Number(digits.slice(0, digitCount)) + (digits[digitCount] >= "5" ? 1 : 0);
  return Math.sign(value) * Number(`${mantissa}e${exponent - digitCount + 1}`);
}

/** Format `value` as Python's `f"{value:.{digitCount}g}"` does. */
function formatGeneral(value, digitCount) {
  const sign = value < 0 || Object.is(value, -0) ? "-" : "";
  const { digits, exponent } = getSignificantDigits(value, digitCount);
  const insertPoint = (text, index) =>
    `${text.slice(0, index)}.${text.slice(index)}`.replace(/\.?0*$/, "");
  if (exponent < -4 || exponent >= digitCount) {
    const exponentDigits = String(Math.abs(exponent)).padStart(2, "0");
    return `${sign}${insertPoint(digits, 1)}e${exponent < 0 ? "-" : "+"}${exponentDigits}`;
  }
  if (exponent < 0) return sign + insertPoint("0".repeat(-exponent) + digits, 1);
  return sign + insertPoint(digits, exponent + 1);
}
