/**
 * Reads Parquet and ORC files in place: only the columns that a pass uses, and only the row groups
 * that its filter does not rule out. An ORC stripe is called a row group here too.
 */
package howdah.format.scan;
