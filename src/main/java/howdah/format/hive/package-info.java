/** Hive's delimited text, which is read in place by the types that the metastore declares. */
package howdah.format.hive;
