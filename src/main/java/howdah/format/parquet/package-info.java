/** Reads and writes Parquet a page at a time: users' files, and Howdah's own tables. */
package howdah.format.parquet;
