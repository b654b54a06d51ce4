/**
 * Turns users' files into a table: {@link howdah.dataset.read.Converter} is the way in. Nothing
 * here knows of HTTP routes, HDFS or PostgreSQL.
 */
package howdah.dataset.read;
