/** The type of `/words.js`, which the server writes in the language of the request. */
declare const catalogue: {
  language: string;
  messages: Record<string, string | Record<string, string>>;
};
export default catalogue;
