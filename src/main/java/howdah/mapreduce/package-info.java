/**
 * The job jar. It runs inside clusters on Java 8 or later, so it uses only the JDK, Hadoop and
 * RE2/J, and no language feature newer than Java 8.
 */
package howdah.mapreduce;
