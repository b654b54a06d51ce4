/** The classes through which Hadoop's MapReduce runs an assignment. */
package howdah.task.yarn;
