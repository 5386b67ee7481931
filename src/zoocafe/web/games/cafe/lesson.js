export const lesson = {
  table: { seats: ["open", "novice", "novice"], options: {}, first: 0, lesson: 1 },
  tips: [],
};
