/** What runs in the JVM of a program's driver, in place of {@code hadoop jar}. */
package howdah.task.driver;
