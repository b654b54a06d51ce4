/** Opens zips and workbooks where they lie in HDFS, in bounded memory. */
package howdah.read.archive;
