/** The catalogue module, which the server writes in the language of the request. */
declare module "*/words.js" {
  const catalogue: {
    language: string;
    languages: Record<string, string>;
    messages: Record<string, string | Record<string, string>>;
  };
  export default catalogue;
}
