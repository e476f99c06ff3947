// What the checked panels use of the host, for tsc.

/**
 * @typedef {object} Host
 * @property {boolean} trusted
 * @property {(command: string, fields?: object) => Promise<any>} send
 * @property {(text: string) => void} toast
 * @property {(title: string, text: string, yes: string) => Promise<boolean>} confirm
 * @property {(title: string, choices: object[]) => Promise<string | null>} choose
 * @property {(title: string, content: (close: () => void) => unknown) => Promise<unknown>} dialog
 */
export {};
