/**
 * Tables that other engines keep: those of Hive's metastore, Iceberg and Delta Lake. Each becomes a
 * schema and a list of files, with their partition values and deleted rows. Metadata is users'
 * input, so every path in it is checked against the grants, and no class that it names is loaded.
 */
package howdah.warehouse;
