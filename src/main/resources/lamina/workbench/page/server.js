// Calls to the server. Addresses are relative, so each carries the secret.

const STOPPED =
  "The workbench does not answer. If it was stopped, start lamina workbench again and open the new address: all that was saved is still there.";

export class Refusal extends Error {
  /** @param {string} message @param {number} status 0 if there was no answer */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** @param {string} path @param {BodyInit} body */
async function post(path, body) {
  const response = await fetch(`api/${path}`, { method: "POST", body }).catch(() => null);
  if (!response || response.headers.get("Content-Type") !== "application/json") {
    throw new Refusal(
      response?.status === 500 ? "The workbench has a fault of its own. Please report what you did." : STOPPED,
      response?.status ?? 0,
    );
  }
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.error, response.status);
  return answer;
}

/** @template {keyof Calls} Name @param {Name} name @param {object} request @returns {Promise<Calls[Name]>} */
export function call(name, request = {}) {
  return post(name, JSON.stringify(request));
}

/** Copies a file into the folder. @param {File} file */
export function upload(file) {
  return post(`upload?name=${encodeURIComponent(file.name)}`, file);
}
