#!/usr/bin/env node
import "../dist/csv-report.js";
