/**
 * What a job computes, as a tree of {@link howdah.sql.relation.Relation}s, and the rewriting of
 * that tree into one that gives the same rows with less work.
 *
 * <p>Here a column is a <em>symbol</em>: a column expression whose number is its own within the
 * plan, and not a position in a row. So moving a condition or a join renumbers nothing.
 */
package howdah.sql.relation;
