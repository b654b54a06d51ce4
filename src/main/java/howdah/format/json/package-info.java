/**
 * Converts JSON objects into rows. Nested objects become columns such as {@code user.id}, and a
 * list stays JSON.
 */
package howdah.format.json;
