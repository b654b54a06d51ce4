/**
 * MapReduce programs as teams write them, which tests pack into a jar. Each takes an input and an
 * output.
 */
package howdah.programs;
