/** Writes rows as CSV or Parquet, for a download or for a published folder. */
package howdah.format.parquet;
