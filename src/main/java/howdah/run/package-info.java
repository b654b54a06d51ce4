/**
 * Carries out a plan's stages. The {@link howdah.run.Runner} is the way in: it starts an attempt on
 * an engine, polls it, and accepts its output only if the attempt's own counters account for it.
 */
package howdah.run;
