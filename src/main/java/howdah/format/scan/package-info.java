/**
 * Reads Parquet and ORC where they lie: only the columns that a pass uses, and only the row groups
 * that its filter leaves open. An ORC stripe is called a row group here too.
 */
package howdah.format.scan;
