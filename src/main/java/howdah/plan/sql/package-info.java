/**
 * Gives parsed SQL its names and types, and makes relations of it. {@link howdah.plan.sql.Queries}
 * reads a statement, and {@link howdah.plan.sql.Clauses} the parameters of the other job types.
 */
package howdah.plan.sql;
