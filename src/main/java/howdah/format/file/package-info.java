/** Users' files in HDFS, as the service and tasks read them, and the interface for writing one. */
package howdah.format.file;
