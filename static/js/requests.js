// How the work screens speak to the API.

/** Gives no `response` if the server was not reached, and no `reply` if it did not answer in JSON. */
export async function request(method, address, body) {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  const response = await fetch(address, {
    method,
    headers: { "Content-Type": "application/json", "X-CSRFToken": token },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(20_000),
  }).catch(() => null);
  return { response, reply: await response?.json().catch(() => null) };
}
