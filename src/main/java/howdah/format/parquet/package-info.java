/** Reads Parquet a page at a time, and writes results as Parquet. */
package howdah.format.parquet;
