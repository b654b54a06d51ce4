/**
 * Reads and writes users' file formats, in the service and in tasks.
 *
 * <p>{@code file} opens a file in HDFS. {@code text} decodes a text file, a piece at a time. {@code
 * csv} and {@code json} convert pieces to rows, and {@code cell} profiles and converts their
 * values. Converters write by a layout that the service assumed and report what they saw, with
 * lines counted from the start of the piece; the service reads the reports in order.
 *
 * <p>{@code parquet} and {@code orc} implement the interface in {@code columnar}, through which
 * {@code scan} reads such files in place. {@code csv} and {@code parquet} also write results.
 * {@code hive} reads Hive's text in place, and {@code row} has rows as text.
 */
package howdah.format;
