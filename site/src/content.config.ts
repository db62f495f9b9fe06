export { collections } from "./oracle/collections";
