// Calls to the server, with the access token if there is one.

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export function rememberToken(token) {
  sessionStorage.setItem("nldb-token", token);
}

export function hasToken() {
  return Boolean(sessionStorage.getItem("nldb-token"));
}

export async function request(path, body) {
  const token = sessionStorage.getItem("nldb-token");
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const options = body && {
    method: "POST",
    body: JSON.stringify(body),
    headers: { ...headers, "Content-Type": "application/json" },
  };
  const response = await fetch(`api/${path}`, options ?? { headers }).catch(() => {
    throw new Refusal("The server cannot be reached. Is nldb serve still running?");
  });
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({ detail: response.statusText }));
  throw new Refusal(detail, response.status);
}

export async function call(path, body) {
  return (await request(path, body)).json();
}
