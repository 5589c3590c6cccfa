export function signed(score) {
  return score === 0 ? "0" : `${score > 0 ? "+" : "−"}${Math.abs(score)}`;
}

export function signClass(score) {
  return score > 0 ? "positive" : score < 0 ? "negative" : "";
}
