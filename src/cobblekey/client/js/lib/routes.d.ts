/** Looks up a route's parameters, body and response in the generated schema. */

import type { paths } from "./schema.js";
import type { Query } from "./urls.js";

export type Method = "GET" | "POST" | "DELETE";

/** The path templates that take a method, such as `/api/tables/{code}`. */
export type Route<M extends Method> = {
  [R in keyof paths]: paths[R][Lowercase<M>] extends { responses: unknown } ? R : never;
}[keyof paths];

type Operation<M extends Method, R> = R extends keyof paths ? paths[R][Lowercase<M>] : never;

// A number may be given as text, since a seed can be too large for JavaScript's numbers.
type PathPart<O> = O extends { parameters: { path: infer P extends Query } }
  ? { params: { [Name in keyof P]: P[Name] extends number ? number | string : P[Name] } }
  : { params?: never };

type QueryPart<O> = O extends { parameters: { query?: infer Q extends Query } }
  ? { query?: Q }
  : never;

type BodyPart<O> = O extends { requestBody: Json<infer B> }
  ? { body: B }
  : O extends { requestBody?: never }
    ? { body?: never }
    : O extends { requestBody?: Json<infer B> }
      ? { body?: B }
      : never;

type Json<T> = { content: { "application/json": T } };

export type CommonOptions = {
  token?: string | null;
  idempotencyKey?: string;
  /** Wait longer, for a route that may queue for a worker, as when a whole class answers at once. */
  slow?: boolean;
};

// The condition distributes over a union of operations, which would otherwise multiply out.
type Options<O> = O extends unknown
  ? CommonOptions & PathPart<O> & QueryPart<O> & BodyPart<O>
  : never;

/** `params` fills in the braces of the path template. */
export type RequestOptions<M extends Method, R extends Route<M>> = Options<Operation<M, R>>;

/** The options can be left out only when none of them is required. */
export type RequestArguments<M extends Method, R extends Route<M>> =
  CommonOptions extends RequestOptions<M, R>
    ? [options?: RequestOptions<M, R>]
    : [options: RequestOptions<M, R>];

export type RequestBody<M extends Method, R extends Route<M>> = BodyPart<Operation<M, R>>["body"];

type Success<O> = O extends { responses: infer All } ? All[keyof All & (200 | 201)] : never;

export type ResponseBody<M extends Method, R extends Route<M>> =
  Success<Operation<M, R>> extends Json<infer T> ? T : never;
