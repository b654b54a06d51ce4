/**
 * Gives parsed SQL its names and types, and makes relations of it. {@link
 * howdah.sql.binding.Queries} reads a statement, and {@link howdah.sql.binding.Clauses} the
 * parameters of the other job types.
 */
package howdah.sql.binding;
