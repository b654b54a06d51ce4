/**
 * The kinds of job. {@link howdah.jobtype.Catalog} lists the built-in types and plans a job of any
 * type. The other classes here store, find and serve the types that owners define.
 *
 * <p>Subpackage {@code plan} has what all types share: parameters, inputs and plans. {@code
 * builtin} has the built-in types, and {@code defined} has saved queries and programs.
 */
package howdah.jobtype;
