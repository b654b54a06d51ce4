/**
 * Howdah's SQL as text: tokens, and the trees that are parsed from them. {@link
 * howdah.sql.syntax.Parser} is the way in.
 *
 * <p>The parser is Howdah's own because it must refuse the rest of SQL by name. A general one
 * accepts clauses that would then have to be noticed or be silently ignored, reserves words that
 * users have as column names, and backtracks without bound on nested brackets.
 */
package howdah.sql.syntax;
