/**
 * The expression language: text to tokens, to a tree, to the typed tree that tasks get. {@link
 * howdah.plan.sql.Scope} is the way in.
 *
 * <p>The parser is Howdah's own because the language is small and must refuse the rest of SQL. A
 * general one accepts clauses that would then have to be noticed or be silently ignored, reserves
 * words that users have as column names, and backtracks without bound on nested brackets.
 */
package howdah.plan.sql;
