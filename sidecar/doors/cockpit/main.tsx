import { render } from "preact";
import { App } from "./app.js";
import "./styles/all.css";

document.getElementById("signed-out")?.remove();
render(<App />, document.body);
