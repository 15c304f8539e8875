/// Tables for a terminal, and a chart in SVG.
package henge.benchmarks.report;
