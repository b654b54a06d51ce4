/** Users' files in HDFS, as the service and tasks both read them. */
package howdah.format.file;
