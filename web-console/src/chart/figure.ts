export type Shape = 'line' | 'bar' | 'pie';

export interface Series {
  name: string;
  /** One for each of the figure's labels. */
  values: (number | null)[];
  /** Drawn faintly, as something to compare with. */
  isReference?: boolean;
}

/** What to draw, with no word of how. */
export interface Figure {
  shape: Shape;
  labels: string[];
  /** Whether the labels are ISO times, which a line spaces by their distance. */
  isTime: boolean;
  series: Series[];
}
